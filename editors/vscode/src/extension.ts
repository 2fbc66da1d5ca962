// The extension is a thin client: it decides which files are orx config, and runs `cfgtool lsp` for them.

import * as vscode from "vscode";
import { adoptIniFiles, language } from "./language";
import { Server, usesCommand } from "./server";
import { TargetPicker } from "./target";

let server: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const picker = new TargetPicker(context.workspaceState);
  const running = new Server(context.extensionPath, () => picker.system);
  server = running;

  // The extension wakes for any INI file, and the server only for orx's.
  const startIfNeeded = () => {
    if (vscode.workspace.textDocuments.some((document) => document.languageId === language)) {
      void running.start();
    }
  };
  context.subscriptions.push(
    picker,
    adoptIniFiles(),
    picker.onDidChange(() => running.sendSettings()),
    vscode.commands.registerCommand("cfgtool.restart", () => running.restart()),
    vscode.commands.registerCommand(usesCommand, showUses),
    vscode.workspace.onDidOpenTextDocument(startIfNeeded),
    vscode.workspace.onDidGrantWorkspaceTrust(startIfNeeded),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("cfgtool.path")) {
        await running.stop();
        startIfNeeded();
      }
    }),
  );
  startIfNeeded();
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}

/** showUses is what a click on the counts above a section runs. The server's arguments are plain JSON. */
async function showUses(uri: string, at: { line: number; character: number }): Promise<void> {
  const position = new vscode.Position(at.line, at.character);
  await vscode.commands.executeCommand("editor.action.findReferences", vscode.Uri.parse(uri), position);
}
