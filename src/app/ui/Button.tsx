import type { LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { Text } from "./Text.tsx";

type Props = ComponentProps<"button">;

/** Unlike a bare `<button>`, it submits a form only when its `type` says so. */
export function Button(props: Props): ReactNode {
  return <button type="button" {...props} />;
}

/** Text from a file, as a button that looks like a link. */
export function Link({ children, ...button }: Props & { children: string }): ReactNode {
  return (
    <Button className="link" {...button}>
      <Text>{children}</Text>
    </Button>
  );
}

interface IconProps extends Props {
  icon: LucideIcon;
  /** What a screen reader says in place of the icon. */
  label: string;
}

export function IconButton({ icon: Icon, label, className = "", ...button }: IconProps): ReactNode {
  return (
    <Button className={`icon ${className}`} aria-label={label} {...button}>
      <Icon />
    </Button>
  );
}
