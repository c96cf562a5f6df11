/** How large to draw the picture. */
import { useLayoutEffect, useState } from "preact/hooks";
import type { RefObject } from "preact";
import type { Extent } from "./records";

export interface Room extends Extent {
  /** The screen's own pixels in one of CSS's. */
  density: number;
}

export interface Fit extends Extent {
  /** Below 1 the picture has had to shrink, and units have been blended. */
  scale: number;
}

function greatestDivisor(a: number, b: number): number {
  return b === 0 ? a : greatestDivisor(b, a % b);
}

/** The largest size at which each unit keeps its shape and covers a whole number of the screen's own pixels. */
export function fit(grid: Extent, unit: Extent, room: Room): Fit {
  const divisor = greatestDivisor(unit.width, unit.height);
  const width = (grid.width * unit.width) / divisor / room.density;
  const height = (grid.height * unit.height) / divisor / room.density;
  const most = Math.min(room.width / width, room.height / height);
  const scale = most >= 1 ? Math.floor(most) : most;
  return { width: width * scale, height: height * scale, scale };
}

/** The space inside an element, as it changes. */
export function useRoom(element: RefObject<HTMLElement>): Room {
  const [room, setRoom] = useState({ width: 0, height: 0, density: devicePixelRatio });
  useLayoutEffect(() => {
    const measured = element.current;
    if (!measured) return;
    const measure = () => {
      const { width, height } = measured.getBoundingClientRect();
      setRoom({ width, height, density: devicePixelRatio });
    };
    const observer = new ResizeObserver(measure);
    observer.observe(measured);
    measure();

    // A window that is moved to another screen may keep its size.
    const sameDensity = matchMedia(`(resolution: ${room.density}dppx)`);
    sameDensity.addEventListener("change", measure);
    return () => {
      observer.disconnect();
      sameDensity.removeEventListener("change", measure);
    };
  }, [element, room.density]);
  return room;
}
