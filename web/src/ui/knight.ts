/** The outline of a knight, 24 units wide and high. */
export const KNIGHT =
  "M6 22v-2.2h13V22zM7.4 18.8c0-3 2.6-4.5 4.2-7.2-1.4.1-2.4.7-3.5 1.8-.7.7-1.7.9-2.5.3l-1-.8c-.5-.5-.6-1.2-.2-1.8l3.5-4.9.3-3.7 2.6 2C16.3 4.3 18.7 9.6 17.9 18.8z";
