export interface Setting {
  name: string;
}
