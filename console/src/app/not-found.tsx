export { NotFoundPage as default } from "@/entry/not-found-page";
