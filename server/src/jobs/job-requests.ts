/** A job carries ids and loads the rest when it runs, so it is safe to repeat. */
export interface JobRequest {
  queue: QueueName;
  /** The profile, shared space, detector, training job or tenant to work on. */
  subjectId: string;
  /** Higher goes first. The default is 0. */
  priority?: number;
}

export interface JobData {
  tenantId: string;
  subjectId: string;
}

/** The seconds after which a job counts as stuck, though its worker lives. */
export const QUEUE_EXPIRY = {
  "build-space": 900,
  "train-profile": 300,
  "train-detector": 900,
  "score-batches": 60,
  // Its worker reports while it lives, and the sweep notices when it stops.
  "train-networks": 6 * 3_600,
  sweep: 900,
} as const;

export type QueueName = keyof typeof QUEUE_EXPIRY;
export const QUEUES = Object.keys(QUEUE_EXPIRY) as QueueName[];
