import { type Comment, indexTerms } from "@threadline/domain";

/** Filters are terms too, so that the index intersects them with the words. No word starts with these signs. */
export const filterTerm = {
  author: (subject: string): string => `=${spaceless(subject)}`,
  mentioned: (subject: string): string => `@${spaceless(subject)}`,
  type: (resourceType: string): string => `:${resourceType}`,
  /** threadline.search_keys adds this one. */
  resolved: "!",
  resource: (key: string): string => `#${key.slice(0, 12)}`,
};

export function termsOf({ body, author, resourceType, mentions = [] }: Comment, resourceKey: string): string {
  const terms = indexTerms(body);
  terms.push(
    filterTerm.author(author),
    filterTerm.type(resourceType),
    filterTerm.resource(resourceKey),
    ...mentions.map(filterTerm.mentioned),
  );
  return terms.join(" ");
}

// Two subjects may share a term. The query checks the real column too.
function spaceless(subject: string): string {
  return subject.replaceAll(" ", "");
}
