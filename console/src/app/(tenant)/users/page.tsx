export { UsersPage as default } from "@/users/users-page";
