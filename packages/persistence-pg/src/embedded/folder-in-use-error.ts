export class FolderInUseError extends Error {
  constructor(folder: string) {
    super(
      `Another Threadline process is using ${folder}. Stop it or choose another THREADLINE_DATA_DIR. ` +
        "To run several servers on the same data, set DATABASE_URL.",
    );
  }
}
