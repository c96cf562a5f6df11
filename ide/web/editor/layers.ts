/** Things drawn in the editor that move with edits until they are replaced. Add `field`, and dispatch `set`. */
import {
  RangeSet,
  StateEffect,
  StateField,
  type Extension,
  type RangeValue,
  type Transaction,
} from "@codemirror/state";
import { type Decoration, EditorView, type GutterMarker } from "@codemirror/view";

type Follow<Value extends RangeValue> = (shown: RangeSet<Value>, edit: Transaction) => RangeSet<Value>;

function layer<Value extends RangeValue>(
  provide?: (field: StateField<RangeSet<Value>>) => Extension,
  follow: Follow<Value> = (shown, { changes }) => shown.map(changes),
) {
  const set = StateEffect.define<RangeSet<Value>>();
  const field = StateField.define<RangeSet<Value>>({
    create: () => RangeSet.of<Value>([]),
    update(shown, transaction) {
      const replaced = transaction.effects.find((effect) => effect.is(set));
      if (replaced) return replaced.value;
      return transaction.docChanged ? follow(shown, transaction) : shown;
    },
    provide,
  });
  return { field, set };
}

export function decorationLayer(follow?: Follow<Decoration>) {
  return layer((field) => EditorView.decorations.from(field), follow);
}

/** For a gutter to read. */
export function markerLayer() {
  return layer<GutterMarker>();
}
