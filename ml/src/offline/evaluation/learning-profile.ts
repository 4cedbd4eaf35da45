import { SIGNALS } from "@stillme/schema";
import {
  type Cause,
  compareRecipes,
  type Evidence,
  type Family,
  featureFactors,
  groupBySlot,
  NO_WEIGHTS,
  parseSlotKey,
  signalFactors,
  trainModels,
  type Unit,
  type Weights,
  weighEvidence,
  withFeedback,
  withLearned,
  withMeasured,
} from "../../core/index.js";
import { judgeStreams, type OwnerModels, type SlotModel } from "./models.js";

/** One owner's models and feature weights, as passed challenges change them. */
export class LearningProfile {
  retrainings = 0;
  /** Candidates that were found worse than the active model. */
  refused = 0;
  private readonly models: OwnerModels;
  private readonly learned = new Map<string, Unit[]>();
  private weights: Weights;

  constructor(
    private readonly family: Family,
    private readonly id: string,
    private readonly enrolled: OwnerModels,
  ) {
    this.models = new Map(enrolled);
    this.weights = withMeasured(NO_WEIGHTS, separationsOf(enrolled));
  }

  /** In time order. */
  async weigh(units: Unit[]): Promise<Evidence[]> {
    const [[evidence]] = await judgeStreams([this.models], [units], (requests) =>
      weighEvidence(this.family, requests),
    );
    return evidence.sort((a, b) => a.end - b.end);
  }

  signalFactors() {
    return signalFactors(this.weights);
  }

  /** The owner never agrees to a change beyond Δ, so it stays held. */
  lowerWeights(causes: readonly Cause[]): void {
    const doubted = SIGNALS.filter((signal) => causes.includes(signal));
    this.weights = withFeedback(this.weights, doubted, true);
  }

  /** Trains the enrolled slots again that these units fall into, unless that makes them worse. */
  async learn(units: Unit[]): Promise<void> {
    for (const [slot, fresh] of groupBySlot(units)) {
      const [enrolled, active] = [this.enrolled.get(slot), this.models.get(slot)];
      if (!enrolled || !active) continue;
      const learned = [...(this.learned.get(slot) ?? []), ...fresh];
      this.learned.set(slot, learned);
      const candidate = withLearned(enrolled.fittedTo, learned);
      this.retrainings++;
      if (await this.isWorse(candidate, active)) this.refused++;
      else this.models.set(slot, await this.train(slot, candidate, active.space));
      this.weights = withMeasured(this.weights, separationsOf(this.models));
    }
  }

  private async isWorse(units: Unit[], { fittedTo, space }: SlotModel): Promise<boolean> {
    const recipes = { active: { units: fittedTo, space }, candidate: { units, space } };
    const comparison = space && (await compareRecipes(this.family, this.id, recipes, space));
    return comparison?.candidateIsWorse ?? false;
  }

  private async train(slot: string, units: Unit[], space: Uint8Array | null): Promise<SlotModel> {
    const isContext = parseSlotKey(slot).signal === "context";
    const featureWeights = isContext ? featureFactors(this.weights) : undefined;
    const owner = { id: this.id, units, featureWeights };
    const [{ bytes, featureSeparation }] = await trainModels(this.family, [owner], space);
    return { model: bytes, space, fittedTo: units, featureSeparation };
  }
}

function separationsOf(models: OwnerModels) {
  return [...models.values()].map(({ featureSeparation = {} }) => featureSeparation);
}
