import { ChevronDown } from "lucide-react";
import type { ReactNode } from "react";
import { Button, Menu, MenuItem, MenuTrigger, Popover } from "react-aria-components";

export interface Choice {
  label: string;
  action: () => void;
  disabled?: boolean;
}

export function MenuButton({ label, choices }: { label: string; choices: readonly Choice[] }): ReactNode {
  return (
    <MenuTrigger>
      <Button className="quiet" isDisabled={choices.every(({ disabled }) => disabled)}>
        {label} <ChevronDown />
      </Button>
      <Popover className="popover" placement="bottom start">
        <Menu className="menu">
          {choices.map((choice) => (
            <MenuItem
              key={choice.label}
              id={choice.label}
              isDisabled={choice.disabled}
              onAction={choice.action}
            >
              {choice.label}
            </MenuItem>
          ))}
        </Menu>
      </Popover>
    </MenuTrigger>
  );
}
