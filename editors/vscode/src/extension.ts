// Claims the `.pp` files of Pulumi projects, and starts the server with the first PCL file.

import { commands, languages, workspace, type ExtensionContext, type TextDocument } from "vscode";

import { isPclFile } from "./project";
import { Server } from "./server";

const server = new Server();

/** Choosing another language opens the file anew, and that choice must stand. */
const claimed = new WeakSet<TextDocument>();

export function activate(context: ExtensionContext): void {
  context.subscriptions.push(
    workspace.onDidOpenTextDocument(open),
    workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("pcl.path")) {
        await server.reload();
      }
    }),
    commands.registerCommand("pcl.restartServer", () => server.restart()),
  );
  workspace.textDocuments.forEach((document) => void open(document));
}

export function deactivate(): Promise<void> {
  return server.stop();
}

async function open(document: TextDocument): Promise<void> {
  if (document.languageId === "pcl") {
    claimed.add(document);
    await server.start();
  } else if (!claimed.has(document) && shouldClaim(document)) {
    claimed.add(document);
    await languages.setTextDocumentLanguage(document, "pcl");
  }
}

function shouldClaim({ uri }: TextDocument): boolean {
  const detect = workspace.getConfiguration("pcl", uri).get<boolean>("detectFiles", true);
  return detect && uri.scheme === "file" && isPclFile(uri.fsPath);
}
