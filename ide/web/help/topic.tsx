import type { VNode } from "preact";
import type { Entry, Part } from "./topics";

function Code({ caption, lines }: { caption: string; lines: string }): VNode {
  return (
    <figure>
      <figcaption>{caption}</figcaption>
      <pre>{lines.trimEnd()}</pre>
    </figure>
  );
}

function PartView({ part: { syntax, text, example, becomes }, caption }: { part: Part; caption: string }): VNode {
  return (
    <div class="help-part">
      {syntax && (
        <p class="help-syntax">
          <code>{syntax}</code> {becomes && <small>pseudo-instruction</small>}
        </p>
      )}
      <p>{text}</p>
      <div class="help-examples">
        {example && <Code caption={caption} lines={example} />}
        {becomes && <Code caption="Becomes" lines={becomes} />}
      </div>
    </div>
  );
}

/** One page of the manual. */
export function TopicPage({ entry: { section, topic } }: { entry: Entry }): VNode {
  const caption = section.name === "codes" ? "This program has the mistake" : "Example";
  return (
    <>
      {topic.fullName && <p class="help-about">{topic.fullName}</p>}
      {topic.parts.map((part) => (
        <PartView part={part} caption={caption} />
      ))}
      {topic.terms && topic.terms.length > 0 && (
        <dl class="help-terms">
          {topic.terms.map(({ name, meaning }) => (
            <>
              <dt>
                <code>{name}</code>
              </dt>
              <dd>{meaning}</dd>
            </>
          ))}
        </dl>
      )}
    </>
  );
}
