import { describeFamilyContract } from "../testing/family-contract.js";
import { FAMILIES } from "./families.js";

for (const family of FAMILIES) describeFamilyContract(family);
