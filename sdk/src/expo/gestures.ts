import type { TouchPoint } from "../core/touch-recorder.js";
import type { Edit, Field } from "../core/typing-recorder.js";
import { deviceClock } from "./device-clock.js";
import type { NativeTouchEvent } from "./modules.js";
import type { SensorHost } from "./sensors.js";

/** Keeps a handler from throwing into the app, or recording once the client has stopped. */
export type Guard = <Args extends unknown[]>(
  run: (...args: Args) => void,
) => (...args: Args) => void;

/** Props for the app's views and text inputs. */
export function gestureProps({ recorders, board, now }: SensorHost, guard: Guard) {
  const timeOf = deviceClock(now);
  const privateFingers = new Set<TouchPoint["id"]>();
  const lengths = new Map<string, number>();
  const onTouch = (phase: TouchPoint["phase"]) =>
    guard(({ nativeEvent }: NativeTouchEvent) => {
      for (const {
        identifier: id,
        pageX: x,
        pageY: y,
        timestamp,
        force: pressure,
      } of nativeEvent.changedTouches) {
        recorders.touch.add({
          time: timeOf(timestamp),
          id,
          phase,
          x,
          y,
          pressure,
          isPrivate: privateFingers.delete(id),
        });
      }
      board.set({ touch: "live" });
    });

  return {
    /** For the root view, which every touch bubbles up to. */
    touchProps: {
      onTouchStart: onTouch("down"),
      onTouchMove: onTouch("move"),
      onTouchEnd: onTouch("up"),
      onTouchCancel: onTouch("up"),
    },

    /** For a view in which even a swipe's positions are secret, such as a keypad or a pattern lock. */
    privateProps: {
      onTouchStart: guard(({ nativeEvent }: NativeTouchEvent) => {
        for (const { identifier } of nativeEvent.changedTouches) privateFingers.add(identifier);
      }),
    },

    /** For a TextInput. Only the text's length is read, to tell a key from a paste. */
    typingProps: (field: Field) => ({
      onChange: guard(({ nativeEvent: { text } }: { nativeEvent: { text: string } }) => {
        const edit = editOf(lengths.get(field.name) ?? 0, text.length);
        lengths.set(field.name, text.length);
        recorders.typing.edit(field, edit, now());
        if (edit === "typed" || edit === "pasted")
          board.set({ keys: edit === "typed" ? "live" : edit });
      }),
      onEndEditing: guard(() => recorders.typing.finish()),
    }),
  };
}

/** React Native does not tell a paste from autofill. An emoji is one key, but two long. */
function editOf(before: number, after: number): Edit {
  if (after === 0) return "emptied";
  if (after - before > 2) return "pasted";
  // An app that clears its field sends no event, so the first key seems to shorten the text.
  return after > before || (after === 1 && before > 2) ? "typed" : "deleted";
}
