// Takes the place of `uc.micro` in the bundles. Its tables weigh 2 kB, and the browser has its own.

export const P = /\p{P}/u;
export const S = /\p{S}/u;
