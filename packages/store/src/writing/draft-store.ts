import { LIMITS } from "@threadline/domain";
import type { FileKey, Upload } from "../files/upload.ts";
import type { Uploads } from "../files/uploads.ts";
import { onAbort, Store } from "../store.ts";
import { sameOr } from "../timeline/window.ts";
import { type Draft, type DraftPlace, EMPTY_DRAFT } from "./draft.ts";
import type { Drafts } from "./drafts.ts";

export interface DraftState extends Draft {
  /** How each of its `files` is getting on. */
  uploads: Upload[];
}

/** One place's draft. */
export class DraftStore extends Store<DraftState> {
  readonly cancelUpload: Uploads["cancel"];
  readonly retryUpload: Uploads["retry"];
  readonly #drafts: Drafts;
  readonly #uploads: Uploads;
  readonly #place: DraftPlace;

  constructor(drafts: Drafts, uploads: Uploads, place: DraftPlace) {
    super({ ...EMPTY_DRAFT, uploads: [] });
    this.#drafts = drafts;
    this.#uploads = uploads;
    this.#place = place;
    this.cancelUpload = uploads.cancel;
    this.retryUpload = uploads.retry;
  }

  /** A draft that does not list `files` leaves them as they are. */
  readonly set = (draft: string | Draft): void => {
    const kept = this.#kept;
    this.#drafts.set(
      this.#place,
      typeof draft === "string" ? { ...kept, text: draft } : { files: kept.files, ...draft },
    );
  };

  /**
   * Starts to upload them, and returns those for which the comment has no room. For an edit, `taken` is how many files
   * the comment keeps.
   */
  readonly attach = (given: Iterable<File>, taken = 0): File[] => {
    const { files = [] } = this.#kept;
    const left = [...given];
    const fitting = left.splice(0, LIMITS.attachments - taken - files.length);
    const added = fitting.map((file) => this.#uploads.add(this.#place, file));
    this.set({ ...this.#kept, files: [...files, ...added] });
    return left;
  };

  /** Stops its upload, or deletes it from the server. */
  readonly removeFile = ({ key }: FileKey): void =>
    this.set({ ...this.#kept, files: this.#kept.files?.filter((each) => each.key !== key) });

  /** For a draft that has been posted or given up. Files that were not posted are deleted. */
  readonly clear = (): void => this.#drafts.finish(this.#place);

  get #kept(): Draft {
    return this.#drafts.get(this.#place) ?? EMPTY_DRAFT;
  }

  protected override start(signal: AbortSignal): void {
    const show = (): void => {
      const uploads = sameOr(this.getState().uploads, this.#uploads.of(this.#kept.files));
      this.update({ version: undefined, files: undefined, dropped: undefined, ...this.#kept, uploads });
    };
    const resume = (): void => {
      this.#uploads.resume(this.#kept.files);
      show();
    };
    onAbort(signal, this.#uploads.subscribe(show));
    onAbort(signal, this.#drafts.subscribe(resume));
    resume();
  }
}
