/** The VSIX format: a ZIP of an extension's files and two indexes. Microsoft's own vsce needs Node 20. */
import { extname } from "node:path";
import { zipSync } from "fflate";

export interface Identity {
  name: string;
  version: string;
  publisher: string;
  displayName: string;
  description: string;
  categories: string[];
  keywords: string[];
  extensionKind: string[];
  engines: { vscode: string };
}

const mediaTypes: Record<string, string> = {
  ".js": "application/javascript",
  ".json": "application/json",
  ".md": "text/markdown",
  ".png": "image/png",
  ".txt": "text/plain",
  ".vsixmanifest": "text/xml",
  ".wasm": "application/wasm",
};

/** A template of XML, whose values are escaped. */
function xml(parts: TemplateStringsArray, ...values: string[]): string {
  const escaped = values.map((value) => value.replace(/[&<>"]/g, (c) => `&#${c.charCodeAt(0)};`));
  return String.raw({ raw: parts }, ...escaped);
}

function packageManifest(identity: Identity): string {
  return xml`<?xml version="1.0" encoding="utf-8"?>
<PackageManifest Version="2.0.0" xmlns="http://schemas.microsoft.com/developer/vsx-schema/2011">
  <Metadata>
    <Identity Language="en-US" Id="${identity.name}" Version="${identity.version}" Publisher="${identity.publisher}"/>
    <DisplayName>${identity.displayName}</DisplayName>
    <Description xml:space="preserve">${identity.description}</Description>
    <Tags>${identity.keywords.join()}</Tags>
    <Categories>${identity.categories.join()}</Categories>
    <GalleryFlags>Public</GalleryFlags>
    <Properties>
      <Property Id="Microsoft.VisualStudio.Code.Engine" Value="${identity.engines.vscode}"/>
      <Property Id="Microsoft.VisualStudio.Code.ExtensionKind" Value="${identity.extensionKind.join()}"/>
    </Properties>
    <License>extension/LICENSE.txt</License>
    <Icon>extension/icon.png</Icon>
  </Metadata>
  <Installation>
    <InstallationTarget Id="Microsoft.VisualStudio.Code"/>
  </Installation>
  <Dependencies/>
  <Assets>
    <Asset Type="Microsoft.VisualStudio.Code.Manifest" Path="extension/package.json" Addressable="true"/>
    <Asset Type="Microsoft.VisualStudio.Services.Content.Details" Path="extension/README.md" Addressable="true"/>
    <Asset Type="Microsoft.VisualStudio.Services.Content.License" Path="extension/LICENSE.txt" Addressable="true"/>
    <Asset Type="Microsoft.VisualStudio.Services.Icons.Default" Path="extension/icon.png" Addressable="true"/>
  </Assets>
</PackageManifest>
`;
}

function contentTypes(names: string[]): string {
  const defaults = [...new Set(names.map((name) => extname(name)))].map(
    (ending) => xml`<Default Extension="${ending}" ContentType="${mediaTypes[ending] ?? "application/octet-stream"}"/>`,
  );
  return `<?xml version="1.0" encoding="utf-8"?>
<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">${defaults.join("")}</Types>
`;
}

export function vsix(identity: Identity, files: Record<string, Uint8Array>): Uint8Array {
  const entries: Record<string, Uint8Array> = { "extension.vsixmanifest": Buffer.from(packageManifest(identity)) };
  for (const [name, bytes] of Object.entries(files)) entries[`extension/${name}`] = bytes;
  entries["[Content_Types].xml"] = Buffer.from(contentTypes(Object.keys(entries)));
  return zipSync(entries);
}
