-- A plain login, which cannot bypass row-level security.
\getenv password DATABASE_PASSWORD
CREATE ROLE stillme LOGIN PASSWORD :'password';
CREATE DATABASE stillme OWNER stillme;
