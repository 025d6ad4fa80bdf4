import { homedir } from "node:os";
import { type ExtensionContext, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

/** Starts the server, and starts it again when its path or the workspace's trust changes. */
export async function activate(context: ExtensionContext): Promise<void> {
  context.subscriptions.push(
    workspace.onDidGrantWorkspaceTrust(start),
    workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("kubemodel.path")) await start();
    }),
  );
  await start();
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) await client.stop();
}

async function start(): Promise<void> {
  await deactivate();
  const command = workspace.getConfiguration("kubemodel").get("path", "kubemodel");
  // Windows looks for a command in the current folder first, so that must not be the workspace.
  const server = { command, args: ["lsp"], options: { cwd: homedir() } };
  client = new LanguageClient("kubemodel", server, {
    documentSelector: ["yaml", "json"].map((language) => ({ scheme: "file", language })),
    initializationOptions: { trusted: workspace.isTrusted },
  });
  await client.start();
}
