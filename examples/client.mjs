// A Node.js client of `patience-fast serve`. Import `Patience` from it, or try it with
//   node client.mjs [COMMAND...]     where COMMAND is patience-fast, or python -m patience_fast
import { spawn } from "node:child_process";
import { realpathSync } from "node:fs";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export class Patience {
  #server;
  #waiting = new Map(); // by request id
  #lastId = 0;
  #ending = null; // why the server is gone

  constructor([program = "patience-fast", ...words] = [], options = []) {
    const stdio = ["pipe", "pipe", "inherit"];
    this.#server = spawn(program, [...words, "serve", ...options], { stdio });
    this.#server.on("error", (error) => this.#end(error));
    this.#server.on("close", (status) => this.#end(new Error(`the server ended (${status})`)));
    this.#server.stdin.on("error", () => {}); // "close" follows
    createInterface({ input: this.#server.stdout }).on("line", (line) => {
      const { id, result, error } = JSON.parse(line);
      const request = this.#waiting.get(id);
      this.#waiting.delete(id);
      if (error) request.reject(Object.assign(new Error(error.message), error));
      else request.resolve(result);
    });
  }

  /** Resolves to the method's result. Aborting `signal` cancels the request. */
  async call(method, params = {}, { signal } = {}) {
    signal?.throwIfAborted();
    if (this.#ending) throw this.#ending;
    const id = ++this.#lastId;
    this.#send({ id, method, params });
    const cancel = () => this.#send({ method: "cancel", params: { id } });
    signal?.addEventListener("abort", cancel);
    const reply = new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject }));
    return reply.finally(() => signal?.removeEventListener("abort", cancel));
  }

  /** The server answers what it has been asked, and then ends. */
  close() {
    this.#server.stdin.end();
  }

  #send(message) {
    const line = JSON.stringify({ jsonrpc: "2.0", ...message }) + "\n";
    // The server would refuse it without reading its id.
    if (Buffer.byteLength(line) > 2 ** 20) throw new RangeError("a request is over 1 MiB");
    this.#server.stdin.write(line);
  }

  #end(error) {
    this.#ending ??= error;
    for (const request of this.#waiting.values()) request.reject(this.#ending);
    this.#waiting.clear();
  }
}

if (process.argv[1] && realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) {
  const patience = new Patience(process.argv.slice(2));
  const game = "freecell";

  const reports = ["1", "617", "11982"].map(async (deal) => {
    const { verdict, moves } = await patience.call("solve", { game, deal });
    if (verdict !== "won") return `deal ${deal}: ${verdict}`;
    const { ok } = await patience.call("verify", { game, deal, moves });
    return `deal ${deal}: won in ${moves.length} moves, ${ok ? "verified" : "wrong"}`;
  });
  console.log((await Promise.all(reports)).join("\n"));

  await patience
    .call("moves", { game, deal: "1", moves: ["KS-F"] })
    .catch((error) => console.log(`${error.data.kind}: ${error.message}`));

  const longHint = { game: "klondike", deal: "1", effort: 10000, max_seconds: null };
  await patience
    .call("hint", longHint, { signal: AbortSignal.timeout(100) })
    .catch((error) => console.log(error.message));

  patience.close();
}
