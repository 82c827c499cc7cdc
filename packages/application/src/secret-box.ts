/** Encrypts a secret for storage. What is sealed for one workspace opens for no other. */
export interface SecretBox {
  seal(workspace: string, secret: string): string;
  open(workspace: string, sealed: string): string;
}
