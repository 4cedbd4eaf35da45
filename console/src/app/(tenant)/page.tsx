export { OverviewPage as default } from "@/overview/overview-page";
