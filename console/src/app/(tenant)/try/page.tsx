export { TrialPage as default } from "@/trial/trial-page";
