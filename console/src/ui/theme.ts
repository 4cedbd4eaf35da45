import { type CSSVariablesResolver, createTheme, type MantineColorsTuple } from "@mantine/core";

const shades = (list: string) =>
  list.split(" ").map((hex) => `#${hex}`) as unknown as MantineColorsTuple;

// The hues are Tailwind's, whose darkest shades keep text readable on their lightest.
export const theme = createTheme({
  fontFamily: '"Inter Variable", system-ui, sans-serif',
  headings: {
    fontWeight: "600",
    sizes: { h1: { fontSize: "1.5rem" }, h2: { fontSize: "1rem" }, h3: { fontSize: "0.875rem" } },
  },
  primaryColor: "indigo",
  primaryShade: 6,
  defaultRadius: "md",
  cursorType: "pointer",
  respectReducedMotion: true,
  colors: {
    indigo: shades("eef2ff e0e7ff c7d2fe a5b4fc 8e98f9 6366f1 4f46e5 4338ca 3730a3 312e81"),
    gray: shades("f8fafc f1f5f9 e8edf3 e2e8f0 cbd5e1 94a3b8 64748b 475569 334155 1e293b"),
    dark: shades("e5e7eb c3c8d3 9aa3b5 7c8599 323a4b 272e3d 1e2430 161b25 0f131b 0a0d13"),
    green: shades("ecfdf5 d1fae5 a7f3d0 6ee7b7 34d399 10b981 059669 047857 065f46 064e3b"),
    yellow: shades("fffbeb fef3c7 fde68a fcd34d fbbf24 f59e0b d97706 b45309 92400e 78350f"),
    red: shades("fef2f2 fee2e2 fecaca fca5a5 f87171 ef4444 dc2626 b91c1c 991b1b 7f1d1d"),
    blue: shades("f0f9ff e0f2fe bae6fd 7dd3fc 38bdf8 0ea5e9 0284c7 0369a1 075985 0c4a6e"),
    violet: shades("faf5ff f3e8ff e9d5ff d8b4fe c084fc a855f7 9333ea 7e22ce 6b21a8 581c87"),
  },
  components: {
    Badge: { defaultProps: { variant: "light", tt: "none", fw: 600, radius: "sm", fz: "xs" } },
    PasswordInput: {
      defaultProps: {
        visibilityToggleButtonProps: { tabIndex: 0, "aria-label": "Show the password" },
      },
    },
    Paper: { defaultProps: { withBorder: true } },
    Modal: { defaultProps: { closeButtonProps: { "aria-label": "Close" } } },
    Notification: { defaultProps: { closeButtonProps: { "aria-label": "Dismiss" } } },
    Text: { defaultProps: { size: "sm" } },
    Anchor: { defaultProps: { size: "sm" } },
  },
});

export const cssVariables: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    "--mantine-color-text": "#0f172a",
    "--mantine-color-dimmed": "#556377",
    "--mantine-color-placeholder": "#64748b",
    "--page-background": "#f6f7fb",
    "--track-background": "#e8edf3",
  },
  dark: {
    "--mantine-color-dimmed": "#9aa3b5",
    "--mantine-color-placeholder": "#9aa3b5",
    "--mantine-color-gray-light": "#323a4b",
    "--mantine-color-indigo-light": "#272a5c",
    "--mantine-color-error": "#f87171",
    "--page-background": "#0f131b",
    "--track-background": "#1e2430",
  },
});
