import { type SessionOptions, SignIn } from "@threadline/store";
import { createElement, type ReactElement, type ReactNode, useEffect, useMemo, useState } from "react";
import { type ElementSettings, SessionProvider, SettingsContext } from "./contexts.ts";
import { useBeforePaint, useLatest, useSteadyCallback } from "./latest.ts";
import { useSteadyStrings } from "./steady-strings.ts";
import { useStore } from "./use-store.ts";

export interface ThreadlineProviderProps
  extends Pick<SessionOptions, "url" | "token" | "getToken" | "presence">,
    ElementSettings {
  /** The user's access may have changed, so load your own lists again. */
  onAccessChanged?: (() => void) | undefined;
  children?: ReactNode;
}

/** Gives the components and hooks below it one session. It renders no element of its own. */
export function ThreadlineProvider(props: ThreadlineProviderProps): ReactElement {
  const { url, token, getToken, presence, theme, children } = props;
  const [signIn] = useState(() => new SignIn({ url, token, getToken, presence }));
  useBeforePaint(() => signIn.configure({ url, token, getToken, presence }), [signIn, url, token, getToken, presence]);
  const { session } = useStore(signIn);

  const onAccessChanged = useLatest(props.onAccessChanged);
  useEffect(() => {
    const watching = new AbortController();
    session.watch(watching.signal, { onMissed: () => onAccessChanged.current?.() });
    return () => watching.abort();
  }, [session, onAccessChanged]);

  const strings = useSteadyStrings(props.strings);
  const onNavigate = useSteadyCallback(props.onNavigate);
  const settings = useMemo(() => ({ theme, strings, onNavigate }), [theme, strings, onNavigate]);
  return createElement(
    SessionProvider,
    { value: session },
    createElement(SettingsContext.Provider, { value: settings }, children),
  );
}
