import type { Act, Bar } from "@threadline/domain";

/** Every store holds some tenant's data, and can give it all up. */
export interface TenantData {
  /** Safe to repeat. It works in short steps, so no other workspace waits for it. */
  deleteTenant(workspace: string): Promise<void>;
}

/** A workspace as it was at some moment after it was asked about. */
export interface Standing {
  isDeleted: boolean;
  /** The place of its last change. */
  head: number;
  barOf(subject: string): Bar | undefined;
}

export interface LifecycleStore extends TenantData {
  standing(workspace: string): Promise<Standing>;
  setDeactivated(workspace: string, subject: string, deactivated: boolean, act: Act): Promise<void>;
  /** Refuses the subject's tokens up to now, and deletes their profile. */
  markErased(workspace: string, subject: string, act: Act): Promise<void>;
  /** Deletes their inbox, markers and follows, and takes their name off activities and the log. */
  forget(workspace: string, subject: string): Promise<void>;
  /** Leaves the tombstone. From then on every write to the workspace is refused. */
  markDeleted(workspace: string): Promise<void>;
}
