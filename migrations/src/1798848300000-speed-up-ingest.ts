import type { MigrationInterface, QueryRunner } from "typeorm";

export class SpeedUpIngest1798848300000 implements MigrationInterface {
  readonly name = "SpeedUpIngest1798848300000";

  async up(_runner: QueryRunner): Promise<void> {}

  async down(_runner: QueryRunner): Promise<void> {}
}
