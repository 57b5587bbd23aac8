/** What the page scripts share. Each adds its own part, in the isolated world where the page cannot see it. */
declare var cdpReplay: Record<string, any>;

/** The CDP binding that carries a message to Python. */
declare var cdpReplaySend: ((payload: string) => void) | undefined;
