export { ResetPage as default } from "@/entry/link-pages";
