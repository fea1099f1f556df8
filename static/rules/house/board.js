export const namesWinner = () => true;
