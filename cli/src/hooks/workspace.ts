import { openWorkspace, type Workspace, type WorkspaceOptions } from "@suss/workspace";

/** Answers `config.runHook("suss:workspace", options)`, which is how a plugin's command reaches the project. */
export default function workspaceHook(options: WorkspaceOptions): Promise<Workspace> {
  return openWorkspace(options);
}
