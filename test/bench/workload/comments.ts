export const WORKSPACE = "acme";
export const RESOURCE_TYPE = "run";
export const COMMENTS_PER_RESOURCE = 50;
export const RESOURCE_IDS = Array.from({ length: 2000 }, (_, index) => `run-${index}`);
export const SUBJECTS = Array.from({ length: 1000 }, (_, index) => `user-${index}`);

export const nameOf = (subject: string) => `Name of ${subject}`;
