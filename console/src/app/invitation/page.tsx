export { InvitationPage as default } from "@/entry/invitation-page";
