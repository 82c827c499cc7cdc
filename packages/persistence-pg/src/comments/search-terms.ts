import { type Comment, ErasurePolicy, indexTerms } from "@threadline/domain";

/** Filters are terms too, so that the index intersects them with the words. No word starts with these signs. */
export const filterTerm = {
  author: (subject: string): string => `=${spaceless(subject)}`,
  /** Mentioned, or the resolver. */
  naming: (subject: string): string => `@${spaceless(subject)}`,
  type: (resourceType: string): string => `:${resourceType}`,
  /** threadline.search_keys adds this one. */
  resolved: "!",
  resource: (key: string): string => `#${key.slice(0, 8) + key.slice(9, 13)}`,
};

export function termsOf(comment: Comment, resourceKey: string): string {
  const terms = indexTerms(comment.body);
  terms.push(
    filterTerm.author(comment.author),
    filterTerm.type(comment.resourceType),
    filterTerm.resource(resourceKey),
  );
  for (const subject of ErasurePolicy.othersIn(comment)) terms.push(filterTerm.naming(subject));
  return terms.join(" ");
}

// Two subjects may share a term. The query checks the real column too.
function spaceless(subject: string): string {
  return subject.replaceAll(" ", "");
}
