import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Dialog, Heading, Modal, ModalOverlay } from 'react-aria-components';
import { Button } from './button.tsx';

interface ModalDialogProps {
  readonly title: string;
  readonly onClose: () => void;
  readonly children: ReactNode;
}

export function ModalDialog({ title, onClose, children }: ModalDialogProps): ReactNode {
  return (
    <ModalOverlay className="modal-backdrop" isOpen isDismissable onOpenChange={onClose}>
      <Modal className="modal card">
        <Dialog>
          <header>
            <Heading slot="title">{title}</Heading>
            <Button label="Close" icon={X} className="icon ghost" onPress={onClose} />
          </header>
          {children}
        </Dialog>
      </Modal>
    </ModalOverlay>
  );
}
