export { PhonePage as default } from "@/trial/phone-page";
