const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/** Milliseconds. A launcher such as npx passes on a Ctrl-C that the terminal has sent already. */
const ECHO = 500;

/** Aborts on Ctrl-C and the like, so that a command can tidy up. A later signal ends the process at once. */
export function stopSignal(controller = new AbortController()): AbortSignal {
  const stop = (): void => {
    controller.abort();
    setTimeout(() => SIGNALS.forEach((signal) => process.off(signal, stop)), ECHO).unref();
  };
  for (const signal of SIGNALS) process.on(signal, stop);
  return controller.signal;
}
