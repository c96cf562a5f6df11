import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

/** The width of a character of the monospaced font, as a part of its size. */
export const characterWidth = 0.6;

export interface Room {
  /** In units of the font's size, so that it follows the zoom. */
  width: number;
  fontSize: number;
}

/** How much room there is inside an element. The width is 0 until that is known. */
export function useRoom(element: RefObject<HTMLElement>): Room {
  const [room, setRoom] = useState<Room>({ width: 0, fontSize: 12 });
  useLayoutEffect(() => {
    const target = element.current;
    if (!target) return;
    const observer = new ResizeObserver(() => {
      const fontSize = parseFloat(getComputedStyle(target).fontSize);
      setRoom({ width: target.clientWidth / fontSize, fontSize });
    });
    observer.observe(target);
    return () => observer.disconnect();
  }, []);
  return room;
}
