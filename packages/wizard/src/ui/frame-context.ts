import { createContext, useContext } from 'react';

/** What every screen shows around its body, and the keys that all of them have. */
export interface Frame {
  titles: string[];
  position: number;
  /** What `?` says. */
  help: string[];
  back: (() => void) | undefined;
  quit(): void;
}

export const FrameContext = createContext<Frame | undefined>(undefined);
export const useFrame = (): Frame => useContext(FrameContext) as Frame;
