const IDS_PER_REQUEST = 200;

/** The ids that are asked for in one turn share a request, and each is given its whole answer. */
export function batched<Answer>(request: (ids: string[]) => Promise<Answer>): (id: string) => Promise<Answer> {
  let open: { ids: Set<string>; answer: Promise<Answer> } | undefined;

  return (id) => {
    if (!open || open.ids.size >= IDS_PER_REQUEST) {
      const ids = new Set<string>();
      const answer = new Promise((resolve) => setTimeout(resolve)).then(() => {
        if (open?.ids === ids) open = undefined;
        return request([...ids]);
      });
      open = { ids, answer };
    }
    open.ids.add(id);
    return open.answer;
  };
}
