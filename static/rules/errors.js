/** A refusal. `code` is the API's; `detail` is a sentence, where the pad has to show one. */
export class Refusal extends Error {
  constructor(code, detail = "", more = {}) {
    super(code);
    Object.assign(this, { code, detail }, more);
  }
}

export function refuseIf(wrong, ...refusal) {
  if (wrong) throw new Refusal(...refusal);
}

/** Return the refusal that `attempt` meets, or null. */
export function refusalOf(attempt) {
  try {
    attempt();
    return null;
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}
