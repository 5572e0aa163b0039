import { z } from "zod";
import { stated, type Variant } from "./variant.js";

export const MetricSchema = z.object({ name: z.literal("metric"), metricSystem: z.string(), metricType: stated });

export const metric: Variant<z.infer<typeof MetricSchema>> = {
  key: ({ metricSystem, metricType }) => (metricType ? `metric:${metricSystem} ${metricType}` : null),
};
