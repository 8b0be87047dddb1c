/** An input that cannot be read or used. It is never a verdict on the evidence. */
export class InputError extends Error {
  override readonly name = "InputError";
  /** The file or setting at fault, where the thrower knows it. */
  readonly input: string | undefined;

  constructor(message: string, input?: string) {
    super(message);
    this.input = input;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
