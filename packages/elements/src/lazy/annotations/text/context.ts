/** How much is kept on each side of a quote that occurs once. One with lookalikes gets more. */
export const USUAL_CONTEXT = 32;

/** At the far end of a prefix or suffix, it says that a lookalike has that side too. Plain text has no line breaks. */
export const SHARED = "\n";
