/** The page of the devices' tab. It holds its own script and style, and may load nothing else. */
import { createHash } from "node:crypto";
import { buildSync, type Metafile } from "esbuild";

const allow = (text: string) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

export function webviewPage(): { html: string; metafile: Metafile } {
  const { outputFiles, metafile } = buildSync({
    entryPoints: ["vscode/webview/main.tsx"],
    bundle: true,
    minify: true,
    legalComments: "none", // NOTICES.txt has every licence whole
    target: "chrome114", // that of the oldest VS Code that the manifest accepts
    outdir: ".",
    write: false,
    metafile: true,
  });
  const output = (ending: string) => outputFiles.find(({ path }) => path.endsWith(ending))?.text ?? "";
  const [script, style] = [output(".js"), output(".css")];
  const html = `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src ${allow(script)}; style-src ${allow(style)}">
    <title>Devices</title>
    <style>${style}</style>
  </head>
  <body><script>${script}</script></body>
</html>
`;
  return { html, metafile };
}
