export { SetupPage as default } from "@/entry/link-pages";
