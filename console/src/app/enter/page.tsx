export { EnterDemoPage as default } from "@/entry/link-pages";
