// The extension is a thin client: it decides which files are orx config, and runs `cfgtool lsp` for them.
//
// language.ts gives a file the language orx, if project.ts finds that it belongs to an orx project. The first such file
// starts the server, in server.ts. target.ts is the status bar's choice of a platform and a build, which the server
// gets as a setting. Every other feature is the server's.

import * as vscode from "vscode";
import { adoptIniFiles, language } from "./language";
import { Server, usesCommand } from "./server";
import { TargetPicker } from "./target";

let activeServer: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const picker = new TargetPicker(context.workspaceState);
  const server = new Server(context.extensionPath, () => picker.system);
  activeServer = server;

  // VS Code activates the extension for any INI file, but the server is needed only for orx config.
  const startIfNeeded = () => {
    if (vscode.workspace.textDocuments.some((document) => document.languageId === language)) {
      void server.start();
    }
  };
  context.subscriptions.push(
    picker,
    adoptIniFiles(),
    picker.onDidChange(() => server.sendSettings()),
    vscode.commands.registerCommand("cfgtool.restart", () => server.restart()),
    vscode.commands.registerCommand(usesCommand, showUses),
    vscode.workspace.onDidOpenTextDocument(startIfNeeded),
    vscode.workspace.onDidGrantWorkspaceTrust(startIfNeeded),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("cfgtool.path")) {
        await server.stop();
        startIfNeeded();
      }
    }),
  );
  startIfNeeded();
}

export async function deactivate(): Promise<void> {
  await activeServer?.stop();
}

/** showUses is what a click on the counts above a section runs. The server's arguments are plain JSON. */
async function showUses(uri: string, at: { line: number; character: number }): Promise<void> {
  const position = new vscode.Position(at.line, at.character);
  await vscode.commands.executeCommand("editor.action.findReferences", vscode.Uri.parse(uri), position);
}
