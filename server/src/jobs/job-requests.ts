/** A job carries ids and loads the rest when it runs, so it is safe to repeat. */
export interface JobRequest {
  queue: QueueName;
  /** The profile, shared space, detector or tenant to work on. */
  subjectId: string;
}

export interface JobData {
  tenantId: string;
  subjectId: string;
}

/** In the order in which a worker looks at them, with the seconds after which a job counts as lost. */
export const QUEUE_EXPIRY = {
  "build-space": 900,
  "train-profile": 300,
  "train-detector": 900,
  sweep: 900,
} as const;

export type QueueName = keyof typeof QUEUE_EXPIRY;
export const QUEUES = Object.keys(QUEUE_EXPIRY) as QueueName[];
