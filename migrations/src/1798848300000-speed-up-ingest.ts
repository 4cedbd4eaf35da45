import type { MigrationInterface, QueryRunner } from "typeorm";

export class SpeedUpIngest1798848300000 implements MigrationInterface {
  readonly name = "SpeedUpIngest1798848300000";

  // A usual batch is just over the 2 KB at which PostgreSQL moves a value out of its row, at the cost
  // of two more rows and index entries. Sealed bytes do not compress, so MAIN would try in vain.
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE batches SET (toast_tuple_target = 8160);
      ALTER TABLE streams SET (toast_tuple_target = 8160), ALTER sealed_tail SET STORAGE EXTERNAL`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE batches RESET (toast_tuple_target);
      ALTER TABLE streams RESET (toast_tuple_target), ALTER sealed_tail SET STORAGE MAIN`);
  }
}
