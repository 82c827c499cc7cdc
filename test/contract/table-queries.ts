import { comments, listByKeyStart, readers, resourceKeyOf } from "@threadline/application";
import { beforeEach, expect, it } from "vitest";
import { commitFor, step } from "../support/commits.ts";
import { NOON, newWorkspace, RUN_1, RUN_2, secondsAfterNoon } from "../support/fixtures.ts";
import type { Subject } from "./subject.ts";

const [resourceKey, otherKey] = [RUN_1, RUN_2].map(resourceKeyOf);
const ana = { resourceKey, subject: "ana", authored: 1, read: 2, markerAt: NOON, markerSeq: 1 };
const bo = { resourceKey, subject: "bo", authored: 1, read: 10, markerAt: secondsAfterNoon(0.5), markerSeq: 2 };
const cy = { resourceKey: otherKey, subject: "cy", authored: 0, read: 3 };

export function tableQueriesContract(s: Subject) {
  beforeEach(async () => {
    await s.tables.commit(await commitFor(s.tables, s.workspace, { rowSteps: [step("insert", readers, bo, cy, ana)] }));
  });

  it("loads rows by key, in the order asked, and nothing for a key that names none", async () => {
    const missing = [readers.byKey({ resourceKey, subject: "cy" }), comments.byKey({ id: "not a UUID" })];
    const requests = [readers.byKey(cy), ...missing, readers.byKey(ana), readers.byKey(cy)];
    const [own, other] = await Promise.all([s.workspace, newWorkspace()].map((each) => s.tables.load(each, requests)));

    expect(own.rows).toEqual([[cy], [], [], [ana], [cy]]);
    expect(other).toEqual({ now: expect.stringMatching(/^[\d-]+T[\d:]+\.\d{3}Z$/), rows: [[], [], [], [], []] });
  });

  it("lists all the rows that have the start of a key", async () => {
    const starts = [{ resourceKey: otherKey }, { resourceKey }];
    const [one, both] = await listByKeyStart(s.tables, s.workspace, readers, starts);
    expect([one, new Set(both)]).toEqual([[cy], new Set([ana, bo])]);
  });

  it.each([
    [{}, [ana, bo, cy]],
    [{ subject: "bo" }, [bo]],
    [{ subject: ["cy", "ana", "nobody"] }, [ana, cy]],
    [{ subject: [] }, []],
    [{ subject: ["bo", "bo", "cy"], resourceKey: [resourceKey] }, [bo]],
    [{ subject: ["ana", "bo"], resourceKey, read: { atLeast: 3 } }, [bo]],
    [{ read: [2, 3], markerAt: { isSet: true } }, [ana]],
    [{ read: { atLeast: 3 } }, [bo, cy]],
    [{ read: { atMost: 3 } }, [ana, cy]],
    [{ markerAt: { atLeast: secondsAfterNoon(0.001) } }, [bo]],
    [{ markerAt: { atMost: NOON } }, [ana]],
    [{ markerAt: { isSet: true } }, [ana, bo]],
    [{ markerAt: { isSet: false } }, [cy]],
    [{ authored: 1, read: { atMost: 3 } }, [ana]],
  ])("finds and counts the rows where %j", async (where, rows) => {
    expect(await s.tables.find(s.workspace, readers, where, { orderBy: ["subject"] })).toEqual(rows);
    expect(await s.tables.countBy(s.workspace, readers, where, [])).toEqual([{ count: rows.length }]);
  });

  it("orders by several fields either way, and reads only as much as is asked", async () => {
    const find = (descending: boolean) =>
      s.tables.find(
        s.workspace,
        readers,
        {},
        { fields: ["subject"], orderBy: ["authored", "read"], descending, limit: 2 },
      );
    expect(await find(false)).toEqual([{ subject: "cy" }, { subject: "ana" }]);
    expect(await find(true)).toEqual([{ subject: "bo" }, { subject: "ana" }]);
  });

  it("counts each combination of some fields", async () => {
    expect(new Set(await s.tables.countBy(s.workspace, readers, {}, ["resourceKey", "authored"]))).toEqual(
      new Set([
        { resourceKey, authored: 1, count: 2 },
        { resourceKey: otherKey, authored: 0, count: 1 },
      ]),
    );
    expect(await s.tables.countBy(newWorkspace(), readers, {}, ["authored"])).toEqual([]);
  });
}
