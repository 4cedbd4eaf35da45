import type { Samples } from "@stillme/schema";
import { ContextRecorder } from "./context-recorder.js";
import { MotionRecorder } from "./motion-recorder.js";
import { TouchRecorder } from "./touch-recorder.js";
import { TypingRecorder } from "./typing-recorder.js";

/** Where a platform's adapters put what they sense, in the server's units and on one clock. */
export class Recorders {
  readonly motion = new MotionRecorder();
  readonly typing = new TypingRecorder();
  readonly context = new ContextRecorder();
  readonly touch: TouchRecorder;

  constructor(screen: () => { width: number; height: number }) {
    this.touch = new TouchRecorder(screen);
  }

  take(now: number): Samples {
    return {
      motion: this.motion.take(),
      touch: this.touch.take(now),
      keys: this.typing.take(now),
      context: this.context.take(now),
    };
  }
}
