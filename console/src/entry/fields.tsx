import { PasswordInput, TextInput } from "@mantine/core";

export function EmailField() {
  return <TextInput name="email" type="email" label="Email" autoComplete="username" required />;
}

export function PasswordField({ label = "Password" }) {
  return <PasswordInput name="password" label={label} autoComplete="current-password" required />;
}

export function NewPasswordField({ name = "password", label = "Password" }) {
  return (
    <PasswordInput
      name={name}
      label={label}
      description="At least 12 characters"
      autoComplete="new-password"
      minLength={12}
      required
    />
  );
}

export function CodeField({ autoFocus = false }) {
  return (
    <TextInput
      name="code"
      label="Code from your authenticator app"
      inputMode="numeric"
      autoComplete="one-time-code"
      autoFocus={autoFocus}
      required
    />
  );
}
