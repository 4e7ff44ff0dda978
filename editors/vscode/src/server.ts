// Runs `pcl lsp`.

import { window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

export class Server {
  private client: LanguageClient | undefined;
  /** The last start or stop. Each waits for the one before. */
  private pending: Promise<void> = Promise.resolve();
  private wanted = false;

  /** Starts the server, unless that has been tried already. */
  start(): Promise<void> {
    return this.wanted ? this.pending : this.restart();
  }

  restart(): Promise<void> {
    this.wanted = true;
    this.pending = this.stop().then(() => this.launch());
    return this.pending;
  }

  /** Restarts the server, if a PCL file has needed it. */
  reload(): Promise<void> {
    return this.wanted ? this.restart() : this.pending;
  }

  stop(): Promise<void> {
    this.pending = this.pending.then(async () => {
      const client = this.client;
      this.client = undefined;
      // A server that has died cannot be stopped, and must not keep a new one from starting.
      await client?.dispose().catch(() => undefined);
    });
    return this.pending;
  }

  private async launch(): Promise<void> {
    const command = workspace.getConfiguration("pcl").get("path", "pcl");
    const client = new LanguageClient(
      "pcl",
      "PCL",
      { command, args: ["lsp"] },
      { documentSelector: ["file", "untitled"].map((scheme) => ({ language: "pcl", scheme })) },
    );
    try {
      await client.start();
      this.client = client;
    } catch {
      void window.showErrorMessage(`Cannot run "${command} lsp". Install pcl, or set pcl.path.`);
    }
  }
}
