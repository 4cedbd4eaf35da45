import { Box, SimpleGrid, Text } from "@mantine/core";
import { IconGridDots } from "@tabler/icons-react";
import type { Loading } from "@/api/hooks";
import type { PictureFragment } from "@/api/operations";
import { words } from "./format";
import { Card } from "./layout";
import { Empty, Loaded } from "./states";

/** MCBG's bit images of touch and typing. */
export function GraphPictures(props: { query: Loading<PictureFragment[]>; whyEmpty: string }) {
  return (
    <Card title="Touch and typing as pictures" description="The graphs that the MCBG family reads.">
      <Loaded query={props.query}>
        {(graphs) =>
          graphs.length === 0 ? (
            <Empty icon={IconGridDots} title="No pictures" description={props.whyEmpty} />
          ) : (
            <SimpleGrid cols={{ base: 1, md: 3 }} spacing="lg">
              {graphs.map((graph) => (
                <Picture key={graph.kind} {...graph} />
              ))}
            </SimpleGrid>
          )
        }
      </Loaded>
    </Card>
  );
}

/** Drawn on its side, since the graphs are far taller than wide. */
function Picture({ kind, width, height, bits, description }: PictureFragment) {
  const bytes = atob(bits);
  const pixels: string[] = [];
  for (let bit = 0; bit < width * height; bit++) {
    if ((bytes.charCodeAt(bit >> 3) << (bit & 7)) & 0x80)
      pixels.push(`M${Math.floor(bit / width)} ${width - 1 - (bit % width)}h1v1h-1z`);
  }
  const title = `${words(kind)} graph`;
  return (
    <Box component="figure" m={0}>
      <Box bg="var(--page-background)" c="indigo.5" bdrs="sm" p={6}>
        <svg
          role="img"
          aria-label={title}
          viewBox={`0 0 ${height} ${width}`}
          preserveAspectRatio="none"
          width="100%"
          height={120}
          display="block"
        >
          <path d={pixels.join("")} fill="currentColor" />
        </svg>
      </Box>
      <Text component="figcaption" size="xs" c="dimmed" mt="xs">
        <b>{title}, with its top at the left.</b> {description}
      </Text>
    </Box>
  );
}
