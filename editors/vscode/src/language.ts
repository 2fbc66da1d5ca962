// Changes the language of a document from INI to orx.

import * as path from "node:path";
import * as vscode from "vscode";
import { hasIniExtension, isForeign, isOrxProject, looksLikeOrx, projectOf } from "./project";

export const language = "orx";

/** adoptIniFiles gives the .ini files of orx projects the language orx, as they are opened. */
export function adoptIniFiles(): vscode.Disposable {
  // A file that was adopted and is INI again has been set back by the user, whose choice stands while it is open.
  const adopted = new WeakSet<vscode.TextDocument>();
  // Whether each folder is an orx project. The search reads many files, so it is done once.
  const projects = new Map<string, Promise<boolean>>();

  async function belongsToOrx(document: vscode.TextDocument): Promise<boolean> {
    const mode = vscode.workspace.getConfiguration("cfgtool", document).get<string>("iniFiles");
    if (mode === "never" || isForeign(document.fileName)) {
      return false;
    }
    if (mode === "always" || looksLikeOrx(document.getText())) {
      return true;
    }
    // The old side of a diff has another scheme, and the same path.
    const workspace = vscode.workspace.getWorkspaceFolder(vscode.Uri.file(document.fileName));
    if (!workspace) {
      return isOrxProject(path.dirname(document.fileName), 0);
    }
    const root = await projectOf(document.fileName, workspace.uri.fsPath);
    const answer = projects.get(root) ?? isOrxProject(root);
    projects.set(root, answer);
    return answer;
  }

  function isCandidate(document: vscode.TextDocument): boolean {
    const isIni = document.languageId === "ini" && hasIniExtension(document.fileName);
    return isIni && !document.isClosed && !adopted.has(document);
  }

  async function adopt(document: vscode.TextDocument): Promise<void> {
    if (!isCandidate(document)) {
      return;
    }
    const isOrx = await belongsToOrx(document);
    // The document may have been closed or adopted during the search.
    if (isOrx && isCandidate(document)) {
      adopted.add(document);
      await vscode.languages.setTextDocumentLanguage(document, language);
    }
  }

  function adoptAll(): void {
    projects.clear();
    vscode.workspace.textDocuments.forEach((document) => void adopt(document));
  }

  adoptAll();
  return vscode.Disposable.from(
    vscode.workspace.onDidOpenTextDocument(adopt),
    // A save may be what makes a new project recognisable.
    vscode.workspace.onDidSaveTextDocument((document) => {
      if (document.languageId === "ini") {
        adoptAll();
      }
    }),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("cfgtool.iniFiles")) {
        adoptAll();
      }
    }),
  );
}
