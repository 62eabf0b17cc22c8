// The whole page.
import { useLayoutEffect, type ReactNode } from 'react';
import { CrowdPanel } from '../crowd/crowd-panel.tsx';
import { Preview } from '../crowd/preview.tsx';
import { useRun } from '../run/state.ts';
import { TextPane } from '../text/text-pane.tsx';
import { Console } from '../watch/console.tsx';
import { Transport } from '../watch/transport.tsx';
import { WatchPanel } from '../watch/watch-panel.tsx';
import { WorldPanel } from '../world/world-panel.tsx';
import { Dialogs } from './dialogs.tsx';
import { Guarded } from './guarded.tsx';
import { coloursOf } from './look.ts';
import { Conflicts, Notice } from './notices.tsx';
import { Stage } from './stage.tsx';
import { TopBar } from './top-bar.tsx';
import { useView } from './view.ts';

const PANELS = { world: WorldPanel, crowd: CrowdPanel, watch: WatchPanel };

function useTheme(): void {
  const [colours, isDark] = [useView(coloursOf), useView((state) => state.isDark)];
  useLayoutEffect(() => {
    const { style } = document.documentElement;
    style.colorScheme = isDark ? 'dark' : 'light';
    for (const [name, colour] of Object.entries(colours))
      if (typeof colour === 'string') style.setProperty(`--${name}`, colour);
  }, [colours]);
}

const Progress = (): ReactNode =>
  useRun((state) => state.isLoading) && <div className="loading" role="progressbar" aria-label="Loading" />;

export function Studio(): ReactNode {
  useTheme();
  const [mode, showsText] = [useView((state) => state.mode), useView((state) => state.showsText)];
  const Panel = PANELS[mode];
  return (
    <>
      <TopBar />
      <Conflicts />
      <main>
        <Progress />
        <div className="middle">
          <Guarded>
            <Stage />
            {mode === 'crowd' && <Preview />}
          </Guarded>
          {mode === 'watch' && <Console />}
          <Transport />
        </div>
        <aside key={mode} className={`panel ${mode}`} aria-label="Inspector">
          <Guarded>
            <Panel />
          </Guarded>
        </aside>
        {showsText && <TextPane />}
      </main>
      <Dialogs />
      <Notice />
    </>
  );
}
